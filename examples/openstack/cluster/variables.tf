variable "name" {
  description = "The prefix of every object's name."
  type        = string
  default     = "cluster"
}

variable "image" {
  description = "The image that the nodes boot."
  type        = string
}

variable "flavor" {
  description = "The size of the nodes."
  type        = string
  default     = "m1.small"
}

variable "external_network" {
  description = "The network that gives out floating IPs."
  type        = string
  default     = "public"
}

variable "controllers" {
  description = "How many nodes serve the API behind the load balancer."
  type        = number
  default     = 3
}

variable "workers" {
  description = "How many nodes run workloads. Each has a data volume."
  type        = number
  default     = 2
}

variable "data_gib" {
  description = "The size of each worker's data volume. It can grow while attached."
  type        = number
  default     = 10
}

variable "operator_cidr" {
  description = "Where SSH and API calls may come from."
  type        = string
  default     = "192.0.2.0/24"
}

variable "public_key" {
  description = "The operator's SSH key."
  type        = string
}
