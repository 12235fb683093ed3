resource "openstack_orchestration_stack_v1" "tokens" {
  name       = "tokens"
  parameters = { length = 32, owner = "shop" }

  environment_opts = { Bin = "parameter_defaults: {}" }

  template_opts = {
    Bin = <<-YAML
      heat_template_version: 2021-04-16
      parameters:
        length: {type: number, default: 16}
        owner: {type: string, default: nobody}
      resources:
        token:
          type: OS::Heat::RandomString
          properties: {length: {get_param: length}}
      outputs:
        owner: {value: {get_param: owner}}
    YAML
  }
}

# --- suite ---

after {
  parameters = { length = 24, owner = "billing" }
  timeout    = 30
  tags       = ["a", "b"]
}

rival {
  timeout = 45
}

refused "needs the key `Bin`" {
  template_opts = { Text = "" }
}

suite {
  exempt = {
    "drift.parameters" = "Heat shows defaults too, so only the parameters in state are read."
    "generated"        = "Heat does not give the template back as it was written."
  }
}
