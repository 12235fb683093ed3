"""The benchmark's stand-in pages and filters as the services do."""

import unittest
from urllib.parse import parse_qs

from tetra_bench.stand_in.listing import DIALECTS, Page, Refusal, Unmodelled, page
from tetra_tools.providers import Json

IDS = [f"{index:04}" for index in range(1500)]


def show(id: str) -> Json:
    return {"id": id, "name": f"n{id}", "status": "ERROR" if id == "0007" else "ACTIVE", "tags": []}


def listed(service: str, query: str = "", version: int = 0) -> Page:
    return page(DIALECTS[service], IDS, show, parse_qs(query), version)


def ids(service: str, query: str = "", version: int = 0) -> list[str]:
    return [it["id"] for it in listed(service, query, version).objects]


class Paging(unittest.TestCase):
    def test_each_service_has_its_own_page_sizes(self) -> None:
        sizes = {service: (len(ids(service)), len(ids(service, "limit=1200"))) for service in DIALECTS}
        usual = dict.fromkeys(("nova", "cinder", "octavia"), (1000, 1000))
        self.assertEqual(sizes, usual | {"neutron": (1500, 1200), "designate": (20, 1000)})

    def test_markers_lead_through_every_object_and_a_full_last_page_to_an_empty_one(self) -> None:
        pages = [listed("neutron", "limit=500")]
        while marker := pages[-1].marker:
            pages.append(listed("neutron", f"limit=500&marker={marker}"))
        self.assertEqual([len(it.objects) for it in pages], [500, 500, 500, 0])
        self.assertEqual([found["id"] for it in pages for found in it.objects], IDS)

    def test_an_unknown_marker_is_refused(self) -> None:
        self.assertRaises(Refusal, listed, "nova", "marker=gone")

    def test_newest_first_turns_the_order_round(self) -> None:
        self.assertEqual(ids("octavia", "limit=2&sort=created_at:desc"), ["1499", "1498"])
        self.assertEqual(ids("designate", "limit=1&sort_key=created_at&sort_dir=desc&marker=1499"), ["1498"])


class Filters(unittest.TestCase):
    def test_neutron_takes_many_ids_with_other_filters_and_fields(self) -> None:
        found = listed("neutron", "id=0009&id=0007&id=0002&id=gone&status=ACTIVE&fields=name")
        self.assertEqual(found, Page([{"name": "n0002"}, {"name": "n0009"}], None))

    def test_nova_ignores_ids_and_takes_a_name_as_a_pattern(self) -> None:
        self.assertEqual(ids("nova", "uuid=0007&id=0007&limit=2", 90), ["0000", "0001"])
        self.assertEqual(ids("nova", "name=^n000[34]$"), ["0003", "0004"])

    def test_cinder_ignores_an_id_and_from_3_31_refuses_it(self) -> None:
        self.assertEqual(ids("cinder", "id=0007&limit=1", 30), ["0000"])
        self.assertRaises(Refusal, listed, "cinder", "id=0007", 31)

    def test_octavia_takes_one_id_and_designate_none(self) -> None:
        self.assertEqual(ids("octavia", "id=0007"), ["0007"])
        self.assertRaises(Refusal, listed, "octavia", "id=0007&id=0008")
        self.assertRaises(Refusal, listed, "designate", "id=0007")

    def test_what_is_not_modelled_is_never_ignored(self) -> None:
        self.assertRaises(Unmodelled, listed, "neutron", "tags=a")
        self.assertRaises(Unmodelled, listed, "nova", "sort_key=display_name")
