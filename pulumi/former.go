package main

import (
	_ "embed"
	"encoding/json"
	"strings"

	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/util/contract"
)

//go:embed former_tokens.json
var formerTokensJSON []byte

// formerTokens are those that the official packages have renamed and still serve, each with its successor.
var formerTokens = func() (tokens map[string]string) {
	contract.AssertNoErrorf(json.Unmarshal(formerTokensJSON, &tokens), "former_tokens.json is malformed")
	return tokens
}()

func currentToken(token string) string {
	if successor, isFormer := formerTokens[token]; isFormer {
		return successor
	}
	return token
}

// currentURN is for the bridge, which has one token for each type and takes it from the URN.
func currentURN(urn string) string {
	parsed := resource.URN(urn)
	head := strings.TrimSuffix(urn, string(parsed.Type())+"::"+parsed.Name())
	return head + currentToken(string(parsed.Type())) + "::" + parsed.Name()
}

// addFormerTokens also makes each an alias of its successor, so that a change of token replaces nothing.
func addFormerTokens(spec *schema.PackageSpec) {
	for former, current := range formerTokens {
		advice := "Use " + current + "."
		if function, found := spec.Functions[current]; found {
			function.DeprecationMessage = advice
			spec.Functions[former] = function
		}
		if successor, found := spec.Resources[current]; found {
			deprecated := successor
			deprecated.DeprecationMessage = advice
			successor.Aliases = append(successor.Aliases, schema.AliasSpec{Type: former})
			spec.Resources[former], spec.Resources[current] = deprecated, successor
		}
	}
}
