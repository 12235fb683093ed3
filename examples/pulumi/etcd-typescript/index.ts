import * as etcd from "@pulumi/etcd";
import * as pulumi from "@pulumi/pulumi";

const level = new etcd.Key("log-level", {
    key: "/shop/log-level",
    value: new pulumi.Config().get("logLevel") ?? "info",
});

export const end = etcd.getPrefixRangeEndOutput({ key: level.key }).rangeEnd;
