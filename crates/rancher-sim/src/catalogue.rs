//! The node drivers and their fields. Rancher derives these from each driver binary's command-line flags.

use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    Text,
    Flag,
    Number,
    List,
    Map,
    /// A nested type. It is kept as sent, and a PUT merges into it.
    Object,
    /// Kept as sent.
    Any,
}

pub(crate) struct Field {
    pub name: &'static str,
    pub shape: Shape,
    default: &'static str,
}

/// Norman accepts these and never shows them again.
const PASSWORDS: &str = "secretKey clientSecret accessToken token password authEncodedJson kubeconfigContent rootPass \
    sshKeyContents privateKeyFile";

impl Field {
    pub fn is_password(&self) -> bool {
        PASSWORDS.split_whitespace().any(|name| name == self.name)
    }

    pub fn default_value(&self) -> Option<Value> {
        match self.shape {
            Shape::Text => Some(self.default.into()),
            Shape::Flag => Some((self.default == "true").into()),
            Shape::Number => Some(self.default.parse::<i64>().unwrap_or_default().into()),
            Shape::List if !self.default.is_empty() => Some(json!([self.default])),
            Shape::List | Shape::Map | Shape::Object | Shape::Any => None,
        }
    }

    pub fn type_name(&self) -> &'static str {
        match self.shape {
            Shape::Text if self.is_password() => "password",
            Shape::Text => "string",
            Shape::Flag => "boolean",
            Shape::Number => "int",
            Shape::List => "array[string]",
            Shape::Map => "map[string]",
            Shape::Object | Shape::Any => "json",
        }
    }
}

/// Reads a list of `name[:shape][=default]`. A field is text unless it says otherwise.
pub(crate) fn fields(list: &'static str) -> impl Iterator<Item = Field> {
    list.split_whitespace().map(|entry| {
        let (declaration, default) = entry.split_once('=').unwrap_or((entry, ""));
        let (name, shape) = match declaration.split_once(':') {
            None => (declaration, Shape::Text),
            Some((name, "flag")) => (name, Shape::Flag),
            Some((name, "number")) => (name, Shape::Number),
            Some((name, "list")) => (name, Shape::List),
            Some((name, "map")) => (name, Shape::Map),
            Some((name, "object")) => (name, Shape::Object),
            Some((name, _)) => (name, Shape::Any),
        };
        Field { name, shape, default }
    })
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Supply {
    Active,
    Inactive,
    /// Exists only once somebody adds a node driver with its URL.
    Download,
}

pub(crate) struct Driver {
    pub name: &'static str,
    pub supply: Supply,
    pub config: &'static str,
    pub credential: &'static str,
}

pub(crate) const S3_CREDENTIAL: &str = "accessKey secretKey defaultBucket defaultEndpoint defaultEndpointCA defaultFolder defaultRegion defaultSkipSSLVerify";

pub(crate) const DRIVERS: &[Driver] = &[
    Driver {
        name: "amazonec2",
        supply: Supply::Active,
        config: "accessKey secretKey sessionToken ami region=us-east-1 vpcId zone=a subnetId \
            securityGroupReadonly:flag securityGroup:list=rancher-nodes openPort:list tags instanceType=t2.micro \
            deviceName rootSize=16 volumeType=gp2 iamInstanceProfile sshUser=ubuntu requestSpotInstance:flag \
            spotPrice=0.50 blockDurationMinutes=0 privateAddressOnly:flag usePrivateAddress:flag monitoring:flag \
            useEbsOptimizedInstance:flag sshKeyContents keypairName retries=5 endpoint insecureTransport:flag \
            userdata encryptEbsVolume:flag kmsKey httpEndpoint httpTokens httpProtocolIpv6=disabled ipv6AddressCount=0 \
            enablePrimaryIpv6:flag ipv6AddressOnly:flag",
        credential: "accessKey secretKey defaultRegion",
    },
    Driver {
        name: "azure",
        supply: Supply::Active,
        config: "environment=AzurePublicCloud subscriptionId tenantId resourceGroup=docker-machine \
            sshUser=docker-user dockerPort=2376 location=westus size=Standard_D2_v2 \
            image=canonical:ubuntu-24_04-lts:server-gen1:latest vnet=docker-machine-vnet subnet=docker-machine \
            subnetPrefix=192.168.0.0/16 availabilitySet=docker-machine nsg plan managedDisks:flag faultDomainCount=3 \
            updateDomainCount=5 diskSize=30 customData privateIpAddress storageType=Standard_LRS usePrivateIp:flag \
            noPublicIp:flag staticPublicIp:flag dns openPort:list clientId clientSecret tags availabilityZone \
            enablePublicIpStandardSku:flag acceleratedNetworking:flag",
        credential: "clientId clientSecret subscriptionId tenantId environment=AzurePublicCloud",
    },
    Driver {
        name: "digitalocean",
        supply: Supply::Active,
        config: "accessToken sshUser=root sshKeyFingerprint sshKeyContents sshPort=22 image=ubuntu-20-04-x64 \
            region=nyc3 size=s-1vcpu-1gb ipv6:flag privateNetworking:flag backups:flag userdata monitoring:flag tags",
        credential: "accessToken",
    },
    Driver {
        name: "google",
        supply: Supply::Inactive,
        config: "zone=us-central1-a machineType=n1-standard-1 username=docker-user authEncodedJson project \
            machineImage=ubuntu-os-cloud/global/images/ubuntu-2204-jammy-v20220420 \
            scopes=https://www.googleapis.com/auth/devstorage.read_only,https://www.googleapis.com/auth/logging.write,\
            https://www.googleapis.com/auth/monitoring.write diskSize=10 diskType=pd-standard \
            network=default subnetwork address preemptible:flag tags useInternalIp:flag useInternalIpOnly:flag \
            useExisting:flag openPort:list externalFirewallRulePrefix internalFirewallRulePrefix userdata vmLabels",
        credential: "authEncodedJson",
    },
    Driver {
        name: "harvester",
        supply: Supply::Active,
        config: "vmNamespace vmAffinity cpuCount=2 memorySize=4 reservedMemorySize diskSize=0 diskBus imageName \
            diskInfo sshUser=root sshPort=22 sshPassword networkName networkModel networkInfo userData networkData \
            clusterId clusterType kubeconfigContent",
        credential: "clusterId clusterType=imported kubeconfigContent",
    },
    Driver {
        name: "hetzner",
        supply: Supply::Download,
        config: "apiToken image serverLabels:map serverLocation serverType=cx11 networks:list \
            usePrivateNetwork:flag userData volumes:list",
        credential: "apiToken",
    },
    Driver {
        name: "linode",
        supply: Supply::Active,
        config: "authorizedUsers createPrivateIp:flag dockerPort=2376 image=linode/ubuntu18.04 \
            instanceType=g6-standard-4 label region=us-east rootPass sshPort=22 sshUser stackscript stackscriptData \
            swapSize=512 tags token uaPrefix",
        credential: "token",
    },
    Driver {
        name: "opennebula",
        supply: Supply::Download,
        config: "b2dSize cpu devPrefix diskResize disableVnc:flag imageName imageId imageOwner memory networkId \
            networkName networkOwner password sshUser=docker templateId templateName user vcpu xmlrpcurl",
        credential: "password",
    },
    Driver {
        name: "openstack",
        supply: Supply::Inactive,
        config: "authUrl insecure:flag cacert domainId domainName userId username password tenantName tenantId \
            tenantDomainName tenantDomainId userDomainName userDomainId applicationCredentialId \
            applicationCredentialName applicationCredentialSecret region availabilityZone endpointType flavorId \
            flavorName imageId imageName serverGroupId serverGroupName keypairName netId privateKeyFile userDataFile \
            netName secGroups novaNetwork:flag floatingipPool ipVersion=4 sshUser=root sshPort=22 activeTimeout=200 \
            configDrive:flag bootFromVolume:flag volumeName volumeDevicePath volumeId volumeType volumeSize=0",
        credential: "password",
    },
    Driver {
        name: "outscale",
        supply: Supply::Inactive,
        config: "accessKey secretKey region=eu-west-2 sourceOmi securityGroupIds:list extraTagsAll:list \
            extraTagsInstances:list instanceType=tinav2.c1r2p3 rootDiskType=gp2 rootDiskSize=15 rootDiskIops=1500",
        credential: "accessKey secretKey region",
    },
    Driver {
        name: "vmwarevsphere",
        supply: Supply::Active,
        config: "cpuCount=2 memorySize=2048 diskSize=20480 boot2dockerUrl vcenter vcenterPort=443 username password \
            network:list datastore datastoreCluster datacenter folder pool hostsystem cfgparam:list cloudinit \
            cloudConfig vappIpprotocol vappIpallocationpolicy vappTransport vappProperty:list creationType=legacy \
            cloneFrom contentLibrary sshUser=docker sshPassword=tcuser sshPort=22 sshUserGroup=staff os=linux \
            tag:list customAttribute:list gracefulShutdownTimeout=0",
        credential: "username password vcenter vcenterPort=443",
    },
];
