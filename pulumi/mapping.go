package main

import (
	"context"
	"encoding/json"
	"io"
	"os"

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

// describe maps every type that tetra has into the package.
func (pkg pulumiPackage) describe(
	ctx context.Context, name string, terraform *terraformProvider, declared declarations,
) tfbridge.ProviderInfo {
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

		Python:     &tfbridge.PythonInfo{RespectSchemaVersion: true},
		JavaScript: &tfbridge.JavaScriptInfo{RespectSchemaVersion: true},
		CSharp:     &tfbridge.CSharpInfo{RespectSchemaVersion: true},
		Golang:     &tfbridge.GolangInfo{RespectSchemaVersion: true},
	}
	for typeName, about := range declared.Resources {
		schema := info.P.ResourcesMap().Get(typeName)
		mapped := &tfbridge.ResourceInfo{
			Tok:                 tokens.Type(about.token(name)),
			DeleteBeforeReplace: about.DeletedFirst,
			Fields:              about.fields(),
			PreCheckCallback:    refuseUnknownInputs(schema),
		}
		if about.IDFrom != "" {
			property := tfbridge.TerraformToPulumiNameV2(about.IDFrom, schema.Schema(), nil)
			mapped.ComputeID = tfbridge.DelegateIDField(resource.PropertyKey(property), name, "")
		}
		// Pulumi's ids are texts, and the bridge converts a number only when told to.
		if id, ok := schema.Schema().GetOk("id"); ok && id.Type() != shim.TypeString {
			mapped.Fields["id"] = &tfbridge.SchemaInfo{Type: "string"}
		}
		info.Resources[typeName] = mapped
	}
	for typeName, about := range declared.DataSources {
		info.DataSources[typeName] = &tfbridge.DataSourceInfo{Tok: tokens.ModuleMember(about.token(name)), Fields: about.fields()}
	}
	info.SetAutonaming(255, "-")
	return info
}

// packageSchema is made on demand: only SDK generation, `pulumi import` and YAML programs ask for it.
func packageSchema(ctx context.Context, info tfbridge.ProviderInfo) ([]byte, error) {
	generated, err := tfgen.GenerateSchema(ctx, tfgen.GenerateSchemaOptions{
		ProviderInfo:    info,
		DiagnosticsSink: diag.DefaultSink(io.Discard, os.Stderr, diag.FormatOptions{Color: colors.Never}),
		XInMemoryDocs:   true,
	})
	if err != nil {
		return nil, err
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
	return json.Marshal(spec)
}
