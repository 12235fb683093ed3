package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
)

// refuseUnknownInputs guards against a newer SDK. The bridge would drop an input that tetra lacks, such as one that
// asks for encryption, and create the object without it.
func refuseUnknownInputs(schema shim.Resource) tfbridge.PreCheckCallback {
	return func(_ context.Context, inputs, _ resource.PropertyMap) (resource.PropertyMap, error) {
		if unknown := unknownInputs(nil, resource.NewObjectProperty(inputs), schema); len(unknown) > 0 {
			return inputs, fmt.Errorf(
				"tetra does not support `%s`. Leave it out, or use the official plugin for this stack",
				strings.Join(unknown, "`, `"))
		}
		return inputs, nil
	}
}

// schema is a shim.Resource for an object, and a shim.Schema for an attribute or a collection's element.
func unknownInputs(path resource.PropertyPath, value resource.PropertyValue, schema any) (unknown []string) {
	if value.IsSecret() {
		return unknownInputs(path, value.SecretValue().Element, schema)
	}
	if value.IsArray() {
		for index, item := range value.ArrayValue() {
			unknown = append(unknown, unknownInputs(append(path, index), item, schema)...)
		}
		return unknown
	}
	if !value.IsObject() {
		return nil
	}
	members := value.ObjectValue()
	switch schema := schema.(type) {
	case shim.Schema:
		element, isElement := schema.Elem().(shim.Schema)
		if schema.Type() != shim.TypeMap || !isElement {
			return unknownInputs(path, value, schema.Elem())
		}
		for _, key := range members.StableKeys() {
			unknown = append(unknown, unknownInputs(append(path, string(key)), members[key], element)...)
		}
	case shim.Resource:
		for _, key := range members.StableKeys() {
			name, memberPath := string(key), append(path, string(key))
			if attribute, found := schema.Schema().GetOk(tfbridge.PulumiToTerraformName(name, schema.Schema(), nil)); found {
				unknown = append(unknown, unknownInputs(memberPath, members[key], attribute)...)
			} else if !members[key].IsNull() && !strings.HasPrefix(name, "__") {
				unknown = append(unknown, memberPath.String())
			}
		}
	}
	return unknown
}
