"""Settings and a secret in etcd."""

import pulumi
import pulumi_etcd as etcd

config = pulumi.Config()

etcd.Key("log-level", key="/shop/log-level", value=config.get("logLevel", "info"))
etcd.Key("token", key="/shop/token", value=config.require_secret("token"))

features = etcd.KeyPrefix(
    "features",
    prefix=config.get("featurePrefix", "/shop/features/"),
    keys=[etcd.KeyPrefixKeyArgs(key="checkout", value="on"), etcd.KeyPrefixKeyArgs(key="reviews", value="off")],
)

pulumi.export("featuresEnd", etcd.get_prefix_range_end_output(key=features.prefix).range_end)
