package main

import (
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"tetra.invalid/pulumi-etcd/etcd"
)

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		cluster, err := etcd.NewProvider(ctx, "cluster", &etcd.ProviderArgs{Retries: pulumi.Float64(3)})
		if err != nil {
			return err
		}
		setting := &etcd.KeyArgs{Key: pulumi.String("/shop/log-level"), Value: pulumi.String("info")}
		_, err = etcd.NewKey(ctx, "log-level", setting, pulumi.Provider(cluster))
		return err
	})
}
