package main

import (
	"fmt"
	"strings"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"
	"google.golang.org/protobuf/types/known/structpb"
)

// refuseUnknownInputs guards against a newer SDK. The bridge would drop an input that tetra lacks, such as one that
// asks for encryption, and create the object without it.
func (pkg *pulumiPackage) refuseUnknownInputs(t servedType, inputs resource.PropertyMap) error {
	byAttribute := resource.PropertyMap{}
	for name, value := range inputs {
		// An attribute's own name is taken too, and stands in for a name that is not made by rule.
		if attribute := tfbridge.PulumiToTerraformName(string(name), t.schema.Schema(), t.fields); t.Names[attribute] != "" {
			name = resource.PropertyKey(attribute)
		}
		byAttribute[name] = value
	}
	if unknown := unknownInputs(nil, resource.NewObjectProperty(byAttribute), t.schema); len(unknown) > 0 {
		return fmt.Errorf("tetra does not support `%s`, so leave it out. %s", strings.Join(unknown, "`, `"), pkg.wayOut())
	}
	return nil
}

// checkArguments does the same for a function, whose result would be wrong if a filter were dropped.
func (pkg *pulumiPackage) checkArguments(token string, arguments *structpb.Struct) error {
	function, err := pkg.find(token)
	if err != nil {
		return err
	}
	given, err := plugin.UnmarshalProperties(arguments, plugin.MarshalOptions{KeepUnknowns: true})
	if err != nil {
		return err
	}
	for name, implied := range pkg.implied {
		if key := resource.PropertyKey(name); given[key].V == implied {
			delete(given, key)
		}
	}
	return pkg.refuseUnknownInputs(function, given)
}

// dropPlaceholders lets the code that `pulumi import` generates run as it is. That code has an empty value for each
// required input that the server does not tell. A new object has no old inputs, so it needs a real value.
func (t servedType) dropPlaceholders(olds, news *structpb.Struct) {
	if len(olds.GetFields()) == 0 {
		return
	}
	for attribute, schema := range t.schema.Schema().Range {
		name := t.property(attribute)
		if schema.Required() && olds.Fields[name] == nil && isBlank(news.GetFields()[name].AsInterface()) {
			delete(news.GetFields(), name)
		}
	}
}

func isBlank(value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case map[string]any:
		if secret, isSecret := value["value"]; isSecret && value[resource.SigKey] == resource.SecretSig {
			return isBlank(secret)
		}
		for _, member := range value {
			if !isBlank(member) {
				return false
			}
		}
		return true
	}
	return value == nil || value == "" || value == false || value == 0.0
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
