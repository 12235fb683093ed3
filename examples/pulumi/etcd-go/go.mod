module example

go 1.24

require (
	github.com/pulumi/pulumi/sdk/v3 v3.218.0
	tetra.invalid/pulumi-etcd v0.1.0
)

replace tetra.invalid/pulumi-etcd => ./sdk/go
