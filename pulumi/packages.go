package main

// pulumiPackage is what one Pulumi package needs beyond what tetra says of its types.
type pulumiPackage struct {
	// The official package's version, for the SDKs warn of a plugin that is older than they are.
	version string
	// The official plugins for providers on Terraform's old SDK delete first whenever the program sets `name`.
	deletesNamedFirst bool
}

var packages = map[string]pulumiPackage{
	"etcd":      {version: "0.1.0"},
	"openstack": {version: "5.5.3", deletesNamedFirst: true},
	"ovh":       {version: "2.22.0"},
	"rancher2":  {version: "10.3.0", deletesNamedFirst: true},
}
