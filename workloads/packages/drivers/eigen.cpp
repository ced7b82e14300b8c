#include <Eigen/Core>

#include "driver.h"

using namespace Eigen;

static void blend()
{
	ArrayXf x = ArrayXf::Random(1500), y = ArrayXf::Random(1500);

	REPEAT(100)
		y = (x * 0.25f + y * 0.5f).max(-0.3f);
	sink = y(0) > 0;
}

template <class Matrix, class Vector> static void rotate_points()
{
	Matrix rotation = Matrix::Identity(3, 3);
	Vector point = Vector::Ones(3), shift = Vector::Ones(3);

	REPEAT(5000)
		point = rotation.lazyProduct(point).eval() * 0.5 + shift;
	sink = point(0);
}

static void rotate()
{
	if (setting)
		rotate_points<MatrixXd, VectorXd>();
	else
		rotate_points<Matrix3d, Vector3d>();
}

static void scale_rows()
{
	MatrixXf matrix = MatrixXf::Ones(1200, 1200);

	REPEAT(1)
		for (Index i = 0; i < 1200; i++)
			if (setting)
				matrix.row(i) *= -1;
			else
				matrix.col(i) *= -1;
	sink = matrix(1, 1) > 0;
}

[[gnu::noipa]] static double corner_of_copy(MatrixXd matrix)
{
	return matrix.col(0).sum();
}

static void pass()
{
	MatrixXd matrix = MatrixXd::Ones(90, 90);

	REPEAT(1000) {
		matrix(0, 0) = repeat;
		sink += setting ? corner_of_copy(matrix) : matrix.col(0).sum();
	}
}

MAIN(JOB(blend), JOB(rotate), JOB(scale_rows), JOB(pass))
