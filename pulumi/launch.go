package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/pulumi/pulumi-terraform-bridge/v3/dynamic/client"
	"google.golang.org/grpc"
)

// startTetra runs tetra as the provider `name`, as Terraform would.
func startTetra(path, name string) (tetra tfprotov6.ProviderServer, stop func(), err error) {
	// tetra cannot read a Pulumi program to see which additions it uses, and the bridge refuses an optional `id`.
	if err := os.Setenv("TETRA_SCHEMA", "full"); err != nil {
		return nil, nil, err
	}
	command := exec.Command(path)
	command.Args[0] = "terraform-provider-" + name
	command.SysProcAttr = ownProcessGroup()

	process := plugin.NewClient(&plugin.ClientConfig{
		Cmd: command,
		HandshakeConfig: plugin.HandshakeConfig{
			MagicCookieKey:   "TF_PLUGIN_MAGIC_COOKIE",
			MagicCookieValue: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
		},
		VersionedPlugins: map[int]plugin.PluginSet{6: {"provider": providerPlugin{}}},
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		AutoMTLS:         true,
		// tetra writes only what TF_LOG asks for, and Pulumi shows a plugin's standard error.
		Stderr: os.Stderr,
		Logger: hclog.NewNullLogger(),
	})
	connection, err := process.Client()
	var dispensed any
	if err == nil {
		dispensed, err = connection.Dispense("provider")
	}
	if err != nil {
		process.Kill()
		return nil, nil, fmt.Errorf("cannot start %s: %w", path, err)
	}
	return dispensed.(tfprotov6.ProviderServer), process.Kill, nil
}

// exitWithParent ends this plugin, and so tetra, when Pulumi is killed. For as long as tetra runs, the next run takes
// what it was creating for another's work in progress.
func exitWithParent() {
	for parent := os.Getppid(); os.Getppid() == parent; {
		time.Sleep(100 * time.Millisecond)
	}
	os.Exit(1)
}

// findTetra prefers the copy that was installed with this program, and then the one that a project links to.
func findTetra() (string, error) {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return "", fmt.Errorf("cannot tell where this program is: %w", err)
	}
	folder, besideLink := filepath.Dir(self), filepath.Join(filepath.Dir(os.Args[0]), "tetra")
	for _, candidate := range []string{filepath.Join(folder, "tetra"), besideLink, "tetra"} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("`tetra` is neither in %s nor on PATH: put it in one of them", folder)
}

type providerPlugin struct{ plugin.NetRPCUnsupportedPlugin }

func (providerPlugin) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, connection *grpc.ClientConn) (any, error) {
	return client.New(connection), nil
}

func (providerPlugin) GRPCServer(*plugin.GRPCBroker, *grpc.Server) error {
	return fmt.Errorf("this side is only a client")
}
