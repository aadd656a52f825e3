"""A grid with more than 2^32 cells, and more than 2^32 of them alive. It needs 2 GB of memory."""

from support import GolTest, Layout, records, run_gol

# Conway's rule would empty so crowded a grid at once; this one keeps it full.
OPTIONS = "--random 70001x70001 --density 0.9 --rule B3/S45678 --generations 2 --format json"
# From the cell-by-cell model, which needs minutes and 15 GB for it.
POPULATION, CHECKSUM = 4_409_715_433, "56a9dac2b7350630"


class HugeGridTest(GolTest):
    def test_every_split_gives_one_record(self):
        reports = set()
        for layout in (Layout(threads=2), Layout(ranks=2), Layout(ranks=7)):
            with self.subTest(layout=layout):
                report = run_gol(*OPTIONS.split(), layout=layout).stdout
                (record,) = records(report)
                self.assertEqual((record["population"], record["checksum"]), (POPULATION, CHECKSUM))
                reports.add(report)
        self.assertEqual(len(reports), 1)
