variable "service_name" {}

resource "ovh_cloud_project_database" "shop" {
  service_name = var.service_name
  engine       = "postgresql"
  version      = "17"
  plan         = "essential"
  flavor       = "db1-4"
  description  = "Shop"

  advanced_configuration = {
    "pg.idle_in_transaction_session_timeout" = "60000"
  }

  ip_restrictions {
    ip          = "203.0.113.0/24"
    description = "Office"
  }

  nodes {
    region = "GRA"
  }
}

# --- suite ---

after {
  description         = "Shop and billing"
  plan                = "business"
  flavor              = "db1-7"
  disk_size           = 160
  deletion_protection = true
  backup_regions      = ["GRA", "SBG"]
  backup_time         = "02:30:00"
  maintenance_time    = "04:00:00"

  advanced_configuration = {
    "pg.idle_in_transaction_session_timeout" = "30000"
  }

  nodes {
    region = "GRA"
  }

  nodes {
    region = "GRA"
  }

  ip_restrictions {
    ip          = "203.0.113.0/24"
    description = "Head office"
  }

  ip_restrictions {
    ip          = "198.51.100.7/32"
    description = "Bastion"
  }
}

after {
  deletion_protection = false
}

after "replace" {
  nodes {
    region = "SBG"
  }

  nodes {
    region = "SBG"
  }
}

refused "The nodes differ" {
  nodes {
    region = "GRA"
  }

  nodes {
    region = "SBG"
  }
}

refused "cannot be chosen" {
  engine      = "kafka"
  backup_time = "02:30:00"
}

suite {
  exempt = {
    "changes.kafka_rest_api"          = "PostgreSQL has no such setting. Modules set it for every engine, so it gets a warning."
    "changes.kafka_schema_registry"   = "PostgreSQL has no such setting. Modules set it for every engine, so it gets a warning."
    "changes.opensearch_acls_enabled" = "PostgreSQL has no such setting. Modules set it for every engine, so it gets a warning."
  }
}
