//go:build unix

package main

import "syscall"

// Pulumi ends a plugin by killing its process group. Outside it, tetra notices that its parent is gone, and removes
// its socket before it exits.
func ownProcessGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true}
}
