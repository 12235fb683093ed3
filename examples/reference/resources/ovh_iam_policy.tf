resource "ovh_iam_policy" "operators" {
  name       = "operators"
  identities = ["urn:v1:eu:identity:group:ab12345-ovh/operators"]
  resources  = ["urn:v1:eu:resource:vps:vps-5d1c.vps.ovh.net"]
  allow      = ["vps:apiovh:*"]
  except     = ["vps:apiovh:terminate"]

  conditions {
    operator = "MATCH"
    values   = { "resource.Tag(environment)" = "staging" }
  }
}

# --- suite ---

after {
  description        = "Until the audit"
  except             = null
  deny               = ["vps:apiovh:reinstall"]
  expired_at         = "2040-01-31T13:00:00+01:00"
  permissions_groups = ["urn:v1:eu:permissionsGroup:ovh:globalReadOnly"]

  conditions {
    operator = "AND"

    condition {
      operator = "MATCH"
      values   = { "request.IP" = "203.0.113.7" }
    }

    condition {
      operator = "NOT"

      condition {
        operator = "MATCH"
        values   = { "date(Europe/Paris).WeekDay" = "sunday" }
      }
    }
  }
}

after {
  expired_at = null
  conditions = null
}
