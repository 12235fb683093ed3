package main

import (
	"regexp"
	"strings"
)

var versionSuffix = regexp.MustCompile(`_v\d+$`)

// token names a resource (verb "") or a lookup (verb "get"), given its Terraform type without the provider's prefix.
// `compute_volume_attach_v2` in openstack is `openstack:compute/volumeAttach:VolumeAttach`.
func (pkg pulumiPackage) token(packageName, verb, kind string, exceptions map[string]string) string {
	module, name, isException := strings.Cut(exceptions[kind], "/")
	if !isException {
		module = "index"
		if pkg.hasModules {
			module, kind, _ = strings.Cut(versionSuffix.ReplaceAllString(kind, ""), "_")
		}
		name = verb
		for word := range strings.SplitSeq(kind, "_") {
			name += withInitial(strings.ToUpper, word)
		}
	}
	return packageName + ":" + module + "/" + withInitial(strings.ToLower, name) + ":" + name
}

func withInitial(change func(string) string, word string) string {
	initial := min(len(word), 1)
	return change(word[:initial]) + word[initial:]
}
