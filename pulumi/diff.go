package main

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
)

func (s *pulumiServer) Diff(ctx context.Context, req *pulumirpc.DiffRequest) (*pulumirpc.DiffResponse, error) {
	served, err := s.pkg.resource(req.Urn)
	if err != nil {
		return nil, err
	}
	if takeTaint(req.Olds) {
		s.warn(ctx, req.Urn, "Its creation failed, so it is replaced, and whatever it holds will be lost.")
		return &pulumirpc.DiffResponse{
			Changes:             pulumirpc.DiffResponse_DIFF_SOME,
			Replaces:            []string{taintMark},
			DeleteBeforeReplace: true,
		}, nil
	}
	op := &operation{}
	ctx = s.beginFor(ctx, &req.Urn, op)
	diff, err := s.ResourceProviderServer.Diff(ctx, req)
	if err != nil {
		return nil, err
	}
	named, _ := s.named.Load(op.urn)
	if len(diff.Replaces) > 0 && served.isDeletedFirst(named == true, diff.Diffs) {
		diff.DeleteBeforeReplace = true
	}
	served.hideOutputs(diff, op.leftToServer)
	return diff, nil
}

// isDeletedFirst says whether a replacement that changes these properties could collide with the old object.
func (t servedType) isDeletedFirst(isNamed bool, changed []string) bool {
	// This is the official plugins' rule.
	if t.OnOldSdk && isNamed {
		return true
	}
	differs := func(attribute string) bool {
		// A successor gets a new automatic name.
		return slices.Contains(changed, t.property(attribute)) || attribute == "name" && !isNamed
	}
	return len(t.UniqueBy) > 0 && !slices.ContainsFunc(t.UniqueBy, differs)
}

// hideOutputs keeps what the server will work out anew from the display. The engine looks for each new value among the
// inputs, and so would show all of such an output as deleted.
func (t servedType) hideOutputs(diff *pulumirpc.DiffResponse, leftToServer []string) {
	isOutput := func(text string) bool {
		path, err := resource.ParsePropertyPath(text)
		if err != nil {
			return false
		}
		for end := range path {
			if t.isComputedOnly(path[:end+1]) {
				return true
			}
		}
		return slices.ContainsFunc(leftToServer, func(attribute string) bool { return path[0] == t.property(attribute) })
	}
	shown := maps.Clone(diff.DetailedDiff)
	maps.DeleteFunc(shown, func(path string, change *pulumirpc.PropertyDiff) bool {
		return !strings.HasSuffix(change.Kind.String(), "_REPLACE") && isOutput(path)
	})
	// If only outputs change, they are all that explains the update.
	if len(shown) > 0 {
		diff.DetailedDiff = shown
		diff.Diffs = slices.DeleteFunc(diff.Diffs, func(name string) bool {
			return isOutput(name) && !slices.Contains(diff.Replaces, name)
		})
	}
}

func (t servedType) isComputedOnly(path resource.PropertyPath) bool {
	inSchema := tfbridge.PropertyPathToSchemaPath(path, t.schema.Schema(), t.fields)
	if inSchema == nil {
		return false
	}
	attribute, _, err := tfbridge.LookupSchemas(inSchema, t.schema.Schema(), t.fields)
	return err == nil && attribute.Computed() && !attribute.Optional() && !attribute.Required()
}

func (p *terraformProvider) PlanResourceChange(
	ctx context.Context, req *tfprotov6.PlanResourceChangeRequest,
) (*tfprotov6.PlanResourceChangeResponse, error) {
	reply, err := p.ProviderServer.PlanResourceChange(ctx, req)
	if err != nil {
		return nil, err
	}
	passOnWarnings(ctx, reply.Diagnostics)
	if err := failureIn(reply.Diagnostics); err != nil {
		return nil, err
	}
	objectType := p.schemas.ResourceSchemas[req.TypeName].ValueType()
	config, planned := attributesOf(req.Config, objectType), attributesOf(reply.PlannedState, objectType)
	for name, value := range planned {
		if op := operationOf(ctx); !value.IsKnown() && config[name].IsNull() {
			op.leftToServer = append(op.leftToServer, name)
		}
	}
	return reply, nil
}

// attributesOf leaves it to the bridge to report a value that cannot be read.
func attributesOf(object *tfprotov6.DynamicValue, objectType tftypes.Type) (attributes map[string]tftypes.Value) {
	if value, err := object.Unmarshal(objectType); err == nil {
		_ = value.As(&attributes)
	}
	return attributes
}
