//! `tetra adopt` on the simulator's account. The suite has each type by itself.

use tetra_harness::{Apply, Cli, Step, Workspace};

use crate::support::{TETRA, instance, network, on_network, provider, scenario, simulator, volume};

#[test]
fn a_project_is_adopted_by_reading_alone() {
    let cloud = simulator();
    let uses =
        format!("networks = [{{ {} }}]; volume_ids = [ovh_cloud_storage_block_volume.data.id]", on_network("lan", ","));
    scenario(&cloud)
        .step(Apply::config(network("lan", "10.0.0.0/24") + &volume("data", "") + &instance("web", &uses)))
        .step(Step::outside(|state| {
            let mut folder = Workspace::new(TETRA, Cli::Tofu, &["ovh"]).as_shipped().logged_in_as(&provider(&cloud));
            cloud.take_calls();
            folder.adopt(TETRA, &[]).assert_success();
            assert!(cloud.take_calls().iter().all(|call| call.request.method == "GET"));
            let (imports, written) = (folder.read("imports.tf"), folder.read("ovh_cloud.tf"));
            for address in state.managed() {
                assert_eq!(imports.matches(&format!("{}\"", state.id(address))).count(), 1, "{address}:\n{imports}");
                assert!(imports.contains(address) && !written.contains(&state.id(address)), "{address}:\n{written}");
            }
            for cli in Cli::BOTH {
                folder.switch_cli(cli);
                folder.assert_only_imports();
            }
        }))
        .run(Cli::Tofu);
}
