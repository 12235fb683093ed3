name: example-etcd-yaml
description: A setting in etcd. YAML needs no SDK.
runtime: yaml

config:
  logLevel:
    type: string
    default: info

resources:
  log-level:
    type: etcd:Key
    properties:
      key: /shop/log-level
      value: ${logLevel}

outputs:
  end:
    fn::invoke:
      function: etcd:getPrefixRangeEnd
      arguments:
        key: ${log-level.key}
      return: rangeEnd
