import com.pulumi.Pulumi;
import com.pulumi.etcd.Key;
import com.pulumi.etcd.KeyArgs;
import com.pulumi.etcd.Provider;
import com.pulumi.etcd.ProviderArgs;
import com.pulumi.resources.CustomResourceOptions;

public class App {
    public static void main(String[] args) {
        Pulumi.run(context -> {
            var cluster = new Provider("cluster", ProviderArgs.builder().retries(3.0).build());
            var setting = KeyArgs.builder().key("/shop/log-level").value("info").build();
            new Key("log-level", setting, CustomResourceOptions.builder().provider(cluster).build());
        });
    }
}
