resource "ovh_dedicated_server_reinstall_task" "database" {
  service_name = "ns3001.ip-203-0-113.eu"
  os           = "debian13_64"
  customizations {
    hostname = "db1.example.com"
  }
  storage {
    disk_group_id = 1
    partitioning {
      disks = 2
      layout {
        file_system = "ext4"
        mount_point = "/"
        size        = 20480
      }
      layout {
        file_system = "xfs"
        mount_point = "/srv"
        raid_level  = 0
        extras {
          lv {
            name = "data"
          }
        }
      }
    }
  }
}

# --- suite ---

after {
  bootid_on_destroy = 230242
}

after "replace" {
  os = "debian12_64"
}

suite {
  exempt = {
    deleted = "A task that has run cannot be undone, and is not read again."
    rival   = "What changes in place is only in state."
  }
}
