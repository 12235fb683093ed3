package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/pf/proto"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/pf/tfgen"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"github.com/pulumi/pulumi/sdk/v3/go/common/diag"
	"github.com/pulumi/pulumi/sdk/v3/go/common/diag/colors"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/tokens"
)

//go:embed sdk/languages.json
var languageSettings string

// describe maps every type that tetra has into the package.
func (pkg *pulumiPackage) describe(
	ctx context.Context, name string, terraform *terraformProvider, declared declarations,
) tfbridge.ProviderInfo {
	pkg.name, pkg.types = name, map[string]servedType{}
	info := tfbridge.ProviderInfo{
		P:            proto.New(ctx, terraform),
		Name:         name,
		Version:      pkg.version,
		Description:  "tetra's " + name + " provider.",
		License:      "Apache-2.0",
		MetadataInfo: tfbridge.NewProviderMetadata(nil),
		Resources:    map[string]*tfbridge.ResourceInfo{},
		DataSources:  map[string]*tfbridge.DataSourceInfo{},

		EnableAccuratePFBridgePreview: true,
	}
	for typeName, about := range declared.Resources {
		served := servedType{about, info.P.ResourcesMap().Get(typeName), about.overrides()}
		pkg.types[about.token(name)] = served
		mapped := &tfbridge.ResourceInfo{
			Tok:                 tokens.Type(about.token(name)),
			DeleteBeforeReplace: about.DeletedFirst,
			Fields:              served.fields,
			PreCheckCallback: func(_ context.Context, inputs, _ resource.PropertyMap) (resource.PropertyMap, error) {
				return inputs, pkg.refuseUnknownInputs(served, inputs)
			},
		}
		if about.IDFrom != "" {
			property := tfbridge.TerraformToPulumiNameV2(about.IDFrom, served.schema.Schema(), nil)
			mapped.ComputeID = tfbridge.DelegateIDField(resource.PropertyKey(property), name, "")
		}
		// Pulumi's ids are texts, and the bridge converts a number only when told to.
		if id, ok := served.schema.Schema().GetOk("id"); ok && id.Type() != shim.TypeString {
			mapped.Fields["id"] = &tfbridge.SchemaInfo{Type: "string"}
		}
		info.Resources[typeName] = mapped
	}
	for typeName, about := range declared.DataSources {
		token := about.token(name)
		pkg.types[token] = servedType{about, info.P.DataSourcesMap().Get(typeName), about.overrides()}
		info.DataSources[typeName] = &tfbridge.DataSourceInfo{Tok: tokens.ModuleMember(token), Fields: pkg.types[token].fields}
	}
	info.SetAutonaming(255, "-")
	return info
}

// packageSchema is made on demand: only SDK generation, `pulumi import` and YAML programs ask for it.
func packageSchema(ctx context.Context, info tfbridge.ProviderInfo) ([]byte, error) {
	// The generator's warnings are about the mapping, and no user could act on them.
	var complaints strings.Builder
	generated, err := tfgen.GenerateSchema(ctx, tfgen.GenerateSchemaOptions{
		ProviderInfo:    info,
		DiagnosticsSink: diag.DefaultSink(io.Discard, &complaints, diag.FormatOptions{Color: colors.Never}),
		XInMemoryDocs:   true,
	})
	if err != nil {
		return nil, fmt.Errorf("%w\n%s", err, complaints.String())
	}
	var spec schema.PackageSpec
	if err := json.Unmarshal(generated.ProviderMetadata.PackageSchema, &spec); err != nil {
		return nil, err
	}
	// The bridge adds a method to the provider, for Terraform modules, whose token older CLIs refuse.
	for _, token := range spec.Provider.Methods {
		delete(spec.Functions, token)
	}
	spec.Provider.Methods = nil
	addFormerTokens(&spec)
	// The bridge credits a Terraform provider's repository, here and in each language's settings.
	spec.Attribution, spec.Publisher, spec.Language = "", "tetra", nil
	settings := strings.ReplaceAll(languageSettings, "@NAME@", info.Name)
	if err := json.Unmarshal([]byte(settings), &spec.Language); err != nil {
		return nil, err
	}
	return json.Marshal(spec)
}
