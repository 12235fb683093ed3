package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
)

// declarations is what each of a provider's types says of itself, by Terraform type.
type declarations struct {
	Resources, DataSources map[string]declaration
}

type declaration struct {
	// As in the official package: `compute/VolumeAttach`.
	Name string
	// The old and the new object cannot exist together, or deleting the old would undo the new.
	DeletedFirst bool
	// Arguments in which no two objects may all agree.
	UniqueBy []string
	// Upstream builds the type on Terraform's old SDK, for which the official plugin has rules of its own.
	OnOldSdk bool
	// Paths, such as `a.b`, of lists that upstream limits to one item. The official SDK takes the item alone.
	SingleItems []string
	// Attributes to which the official package gives a name of its own.
	Names map[string]string
	// For a type without an `id`, the attribute that stands in for it.
	IDFrom string
}

func readDeclarations(tetra, provider string) (declared declarations, err error) {
	command := exec.Command(tetra, "pulumi-types", provider)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err == nil {
		err = json.Unmarshal(output, &declared)
	}
	if err != nil {
		err = fmt.Errorf("%s did not list its types; is it of the same release as this plugin? %w", tetra, err)
	}
	return declared, err
}

// token gives `openstack:compute/volumeAttach:VolumeAttach`.
func (d declaration) token(packageName string) string {
	module, name, _ := strings.Cut(d.Name, "/")
	initial := min(len(name), 1)
	return packageName + ":" + module + "/" + strings.ToLower(name[:initial]) + name[initial:] + ":" + name
}

// overrides tells the bridge which attributes have another name, and which lists stand for their only item.
func (d declaration) overrides() map[string]*tfbridge.SchemaInfo {
	top := map[string]*tfbridge.SchemaInfo{}
	for attribute, name := range d.Names {
		top[attribute] = &tfbridge.SchemaInfo{Name: name}
	}
	for _, path := range d.SingleItems {
		var field *tfbridge.SchemaInfo
		siblings := top
		for _, name := range strings.Split(path, ".") {
			if field != nil {
				if field.Elem == nil {
					// The bridge looks for an element's fields one step down when it converts values, and two for the schema.
					nested := map[string]*tfbridge.SchemaInfo{}
					field.Elem = &tfbridge.SchemaInfo{Fields: nested, Elem: &tfbridge.SchemaInfo{Fields: nested}}
				}
				siblings = field.Elem.Fields
			}
			if siblings[name] == nil {
				siblings[name] = &tfbridge.SchemaInfo{}
			}
			field = siblings[name]
		}
		field.MaxItemsOne = tfbridge.True()
	}
	return top
}
