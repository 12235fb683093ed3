package main

import (
	"context"
	"errors"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// inPulumiTerms adds Pulumi's command to advice that is worded for Terraform, which refreshes before every plan.
func inPulumiTerms(diagnostic *tfprotov6.Diagnostic) string {
	text := strings.TrimSpace(diagnostic.Summary + "\n\n" + diagnostic.Detail)
	text = strings.Replace(text, "give this to `tetra exec --allow-data-loss`, or add it to the provider's `allow_data_loss`",
		"add this to the provider's `allowDataLoss`", 1)
	if strings.Contains(text, "`-replace`") {
		// With `--replace` the engine does not ask the plugin which to do first.
		text = strings.ReplaceAll(text, "`-replace`", "`pulumi up --replace URN`") +
			"\n\nThat command creates the new object first. If the two cannot exist together, as with one name, " +
			"give the resource the `deleteBeforeReplace` option before you run it."
	}
	if strings.Contains(strings.ToLower(text), "plan again") {
		text += "\n\nPulumi does not refresh by itself: run `pulumi refresh` to see the change, then `pulumi up`."
	}
	return text
}

// failureIn joins all errors, where the bridge would keep only the first.
func failureIn(diagnostics []*tfprotov6.Diagnostic) error {
	var failures []error
	for _, diagnostic := range diagnostics {
		if diagnostic.Severity == tfprotov6.DiagnosticSeverityError {
			failures = append(failures, errors.New(inPulumiTerms(diagnostic)))
		}
	}
	return errors.Join(failures...)
}

// passOnWarnings is needed after every call, because the bridge shows none.
func passOnWarnings(ctx context.Context, diagnostics []*tfprotov6.Diagnostic) {
	for _, diagnostic := range diagnostics {
		if diagnostic.Severity == tfprotov6.DiagnosticSeverityWarning {
			operationOf(ctx).warn(inPulumiTerms(diagnostic))
		}
	}
}

func (p *terraformProvider) ValidateProviderConfig(
	ctx context.Context, req *tfprotov6.ValidateProviderConfigRequest,
) (*tfprotov6.ValidateProviderConfigResponse, error) {
	reply, err := p.ProviderServer.ValidateProviderConfig(ctx, req)
	if err == nil {
		passOnWarnings(ctx, reply.Diagnostics)
	}
	return reply, err
}

func (p *terraformProvider) ConfigureProvider(
	ctx context.Context, req *tfprotov6.ConfigureProviderRequest,
) (*tfprotov6.ConfigureProviderResponse, error) {
	reply, err := p.ProviderServer.ConfigureProvider(ctx, req)
	if err == nil {
		passOnWarnings(ctx, reply.Diagnostics)
	}
	return reply, err
}

func (p *terraformProvider) ValidateResourceConfig(
	ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest,
) (*tfprotov6.ValidateResourceConfigResponse, error) {
	reply, err := p.ProviderServer.ValidateResourceConfig(ctx, req)
	if err == nil {
		passOnWarnings(ctx, reply.Diagnostics)
	}
	return reply, err
}

func (p *terraformProvider) ReadResource(
	ctx context.Context, req *tfprotov6.ReadResourceRequest,
) (*tfprotov6.ReadResourceResponse, error) {
	reply, err := p.ProviderServer.ReadResource(ctx, req)
	if err == nil {
		passOnWarnings(ctx, reply.Diagnostics)
	}
	return reply, err
}

func (p *terraformProvider) ReadDataSource(
	ctx context.Context, req *tfprotov6.ReadDataSourceRequest,
) (*tfprotov6.ReadDataSourceResponse, error) {
	reply, err := p.ProviderServer.ReadDataSource(ctx, req)
	if err == nil {
		passOnWarnings(ctx, reply.Diagnostics)
	}
	return reply, err
}
