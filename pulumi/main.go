// The Pulumi plugin for tetra. Started as pulumi-resource-NAME, it runs tetra as the Terraform provider NAME and
// serves it through pulumi-terraform-bridge. It holds no resource logic.
//
//	Pulumi engine -> pulumiServer -> the bridge -> terraformProvider -> tetra
package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	pfbridge "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/pf/tfbridge"
	"github.com/pulumi/pulumi/pkg/v3/resource/provider"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
)

const programPrefix = "pulumi-resource-"

func main() {
	program := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	if err := run(context.Background(), strings.TrimPrefix(program, programPrefix), os.Args[1:]); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", program, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, name string, args []string) error {
	pkg, known := packages[name]
	if !known {
		names := strings.Join(slices.Sorted(maps.Keys(packages)), ", ")
		return fmt.Errorf("this program must be called %sNAME, where NAME is one of %s", programPrefix, names)
	}
	if len(args) == 1 && (args[0] == "--help" || args[0] == "-h") {
		_, err := fmt.Printf("tetra's %s provider as a plugin, which Pulumi starts.\n\n"+
			"  --schema    print the Pulumi package schema\n"+
			"  --sdks DIR  write the source of an SDK for each language\n"+
			"  --version   print the package's version\n", name)
		return err
	}
	if slices.Equal(args, []string{"--version"}) {
		_, err := fmt.Println(pkg.version)
		return err
	}

	path, err := findTetra()
	if err != nil {
		return err
	}
	declared, err := readDeclarations(path, name)
	if err != nil {
		return err
	}
	// The engine's address comes last.
	if err := prepareLossGate(os.Args[len(os.Args)-1]); err != nil {
		return err
	}
	tetra, stop, err := startTetra(path, name)
	if err != nil {
		return err
	}
	defer stop()
	terraform, err := newTerraformProvider(ctx, tetra)
	if err != nil {
		return err
	}
	info := pkg.describe(ctx, name, terraform, declared)

	if slices.Equal(args, []string{"--schema"}) {
		schema, err := packageSchema(ctx, info)
		if err == nil {
			_, err = fmt.Printf("%s\n", schema)
		}
		return err
	}
	if len(args) == 2 && args[0] == "--sdks" {
		schema, err := packageSchema(ctx, info)
		if err == nil {
			err = writeSDKs(schema, args[1])
		}
		return err
	}
	metadata := pfbridge.ProviderMetadata{
		XGetSchema: func(ctx context.Context, _ plugin.GetSchemaRequest) ([]byte, error) {
			return packageSchema(ctx, info)
		},
	}
	return provider.Main(name, func(host *provider.HostClient) (pulumirpc.ResourceProviderServer, error) {
		if host == nil {
			return nil, fmt.Errorf("this is a plugin, which Pulumi starts; see --help")
		}
		go exitWithParent()
		bridge, err := pfbridge.NewProviderServer(ctx, host, info, metadata)
		return &pulumiServer{ResourceProviderServer: bridge, host: host, tetra: tetra, pkg: pkg}, err
	})
}
