// Package client exposes the bridge's own protocol 6 client, which is internal to its `dynamic` folder.
// Go lets a module whose path lies under that folder import it, so this is a module of its own.
package client

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/pulumi/pulumi-terraform-bridge/v3/dynamic/internal/shim/protov6"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/vendored/tfplugin6"
	"google.golang.org/grpc"
)

// New presents the Terraform provider at the other end of a connection as one in this process.
func New(connection grpc.ClientConnInterface) tfprotov6.ProviderServer {
	return protov6.New(tfplugin6.NewProviderClient(connection))
}
