package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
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
	// Lists that upstream limits to one item. The official SDK takes the item alone.
	SingleItems []string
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
