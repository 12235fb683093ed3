package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
)

// wayOut depends on how Pulumi found this program.
func (pkg *pulumiPackage) wayOut() string {
	if strings.HasSuffix(filepath.ToSlash(filepath.Dir(os.Args[0])), ".tetra/pulumi") {
		return fmt.Sprintf("To return this project to the official plugin, run `tetra pulumi disable --only %s`.", pkg.name)
	}
	return "To use the official plugin, set PULUMI_IGNORE_AMBIENT_PLUGINS=true, or take " + os.Args[0] +
		" off PATH with `make pulumi-uninstall`."
}

func (pkg *pulumiPackage) lacks(tokens ...string) error {
	return fmt.Errorf("tetra serves the %s package here, and does not have %s. %s",
		pkg.name, strings.Join(tokens, ", "), pkg.wayOut())
}

func (pkg *pulumiPackage) find(token string) (servedType, error) {
	if served, found := pkg.types[currentToken(token)]; found {
		return served, nil
	}
	return servedType{}, pkg.lacks(token)
}

func (pkg *pulumiPackage) resource(urn string) (servedType, error) {
	return pkg.find(string(resource.URN(urn).Type()))
}

// storedResource is an entry of `pulumi stack export`.
type storedResource struct {
	URN, ID, Type, Provider  string
	External, RetainOnDelete bool
	Inputs                   map[string]any
}

// checkStack fails if the stack from which this resource is to be deleted holds a type that tetra lacks. The engine
// tells a plugin nothing ahead of a deletion, so a destroy would otherwise stop half way.
func (pkg *pulumiPackage) checkStack(urn, id string) error {
	// A URN lacks the stack's organization, so its name may mean another stack, or none.
	for _, choice := range [][]string{{"--stack", string(resource.URN(urn).Stack())}, nil} {
		stack := exportStack(choice)
		at := slices.IndexFunc(stack, func(it storedResource) bool { return it.URN == urn && it.ID == id })
		if at < 0 {
			continue
		}
		if lacking := pkg.lackingIn(stack, stack[at].Provider); len(lacking) > 0 {
			return fmt.Errorf("nothing of this package is deleted, because of another resource in the stack: %w",
				pkg.lacks(lacking...))
		}
		break
	}
	return nil
}

// lackingIn leaves out the resources of other versions than `provider`'s, which another plugin may serve.
func (pkg *pulumiPackage) lackingIn(stack []storedResource, provider string) (tokens []string) {
	versions := map[string]string{}
	for _, it := range stack {
		if it.Type == "pulumi:providers:"+pkg.name {
			versions[it.URN+"::"+it.ID] = fmt.Sprint(it.Inputs["version"])
		}
	}
	for _, it := range stack {
		version, isOurs := versions[it.Provider]
		_, isServed := pkg.types[currentToken(it.Type)]
		if isOurs && version == versions[provider] && !isServed && !it.External && !it.RetainOnDelete {
			tokens = append(tokens, it.Type)
		}
	}
	slices.Sort(tokens)
	return slices.Compact(tokens)
}

// exportStack gives nothing if the stack cannot be read, which must not stop a deletion. Secrets stay encrypted.
func exportStack(choice []string) []storedResource {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	export := exec.CommandContext(ctx, "pulumi", append([]string{"stack", "export", "--non-interactive"}, choice...)...)
	export.Env = append(os.Environ(), "PULUMI_SKIP_UPDATE_CHECK=true")
	var stack struct {
		Deployment struct{ Resources []storedResource }
	}
	if output, err := export.Output(); err != nil || json.Unmarshal(output, &stack) != nil {
		return nil
	}
	return stack.Deployment.Resources
}
