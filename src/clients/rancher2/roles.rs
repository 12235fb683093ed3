//! The Norman types of roles and their bindings.

use super::Type;

pub static CLUSTER_BINDINGS: Type =
    Type::norman("clusterRoleTemplateBinding", "clusterroletemplatebindings", "cluster role binding");
pub static GLOBAL_ROLES: Type = Type::norman("globalRole", "globalroles", "global role");
pub static GLOBAL_ROLE_BINDINGS: Type = Type::norman("globalRoleBinding", "globalrolebindings", "global role binding");
pub static POD_SECURITY_TEMPLATES: Type = Type::norman(
    "podSecurityAdmissionConfigurationTemplate",
    "podsecurityadmissionconfigurationtemplates",
    "pod security template",
);
pub static PROJECT_BINDINGS: Type =
    Type::norman("projectRoleTemplateBinding", "projectroletemplatebindings", "project role binding");
pub static ROLE_TEMPLATES: Type = Type::norman("roleTemplate", "roletemplates", "role template");
