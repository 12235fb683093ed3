package main

import (
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

// pulumiPackage is what one Pulumi package needs beyond what tetra says of its types.
type pulumiPackage struct {
	// The newest official package's version, for the SDKs warn of a plugin that is older than they are.
	version string
	// Arguments of that package's functions that tetra lacks, each with the value that asks for what tetra does anyway.
	implied map[string]any

	name  string
	types map[string]servedType // resources and functions, by token
}

var packages = map[string]*pulumiPackage{
	"etcd":      {version: "0.1.0"},
	"openstack": {version: "5.5.3"},
	"ovh":       {version: "2.22.0"},
	"rancher2":  {version: "13.0.1", implied: map[string]any{"generateKubeConfig": true, "exactMatch": false}},
}

type servedType struct {
	declaration
	schema shim.Resource
	fields map[string]*tfbridge.SchemaInfo
}

// property gives an attribute's name in Pulumi.
func (t servedType) property(attribute string) string {
	return tfbridge.TerraformToPulumiNameV2(attribute, t.schema.Schema(), t.fields)
}
