"""Nova's hypervisor."""

from typing import Any

from nova import exception, objects
from nova.virt import fake

from . import switches


class Hypervisor(fake.FakeDriver):
    """Nova's own fake, with room for many servers, resizing on one host, and failure on request."""

    capabilities = dict(fake.FakeDriver.capabilities, supports_migrate_to_same_host=True)
    vcpus, memory_mb, local_gb = 10**4, 10**8, 10**7

    def spawn(self, context: Any, instance: Any, *arguments: Any, **named: Any) -> None:
        def metadata() -> Any:
            # A deletion queues behind the build, so it ends the hold.
            current = objects.Instance.get_by_uuid(context, instance.uuid, ["metadata"])
            return {} if current.task_state == "deleting" else current.metadata

        if switches.HOLD in instance.metadata:
            switches.wait_while_held(metadata)
        if switches.FAIL in instance.metadata:
            raise exception.BuildAbortException(instance_uuid=instance.uuid, reason=instance.metadata[switches.FAIL])
        super().spawn(context, instance, *arguments, **named)

    def attach_volume(self, context: Any, connection: Any, instance: Any, *arguments: Any, **named: Any) -> None:
        super().attach_volume(context, connection, instance, *arguments, **named)
        # Real drivers record the devices, and Nova cannot detach a tagged volume without that record.
        if instance.device_metadata is None:
            instance.device_metadata = objects.InstanceDeviceMetadata(devices=[])
            instance.save()

    # The fake remembers a deleted server's ports, and would refuse to attach them to another.
    def attach_interface(self, *_: Any) -> None:
        pass

    def detach_interface(self, *_: Any) -> None:
        pass
