module github.com/pulumi/pulumi-terraform-bridge/v3/dynamic/client

go 1.26
