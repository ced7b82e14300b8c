#include <array>
#include <nanoflann.hpp>

#include "driver.h"

struct Cloud {
	std::vector<std::array<float, 3>> points;

	size_t kdtree_get_point_count() const
	{
		return points.size();
	}
	float kdtree_get_pt(size_t index, size_t axis) const
	{
		return points[index][axis];
	}
	template <class Box> bool kdtree_get_bbox(Box &) const
	{
		return false;
	}
};

/* A leaf holds `setting` points. */
static void nearest()
{
	using namespace nanoflann;
	Cloud cloud{ std::vector<std::array<float, 3>>(5000) };

	for (auto &point : cloud.points)
		for (float &coordinate : point)
			coordinate = next_random() / 4e9f;
	KDTreeSingleIndexAdaptor<L2_Simple_Adaptor<float, Cloud>, Cloud, 3> tree(
		3, cloud, KDTreeSingleIndexAdaptorParams(setting));
	REPEAT(500) {
		uint32_t found[4];
		float distances[4];

		sink += tree.knnSearch(cloud.points[repeat % cloud.points.size()].data(), 4, found,
				       distances);
	}
}

MAIN(JOB(nearest))
