! Condenses water in columns of air. The cloudy ones take far longer and lie together, so a static
! schedule gives them to one thread. The fix is a dynamic one.
!
! fault: thread-imbalance in condense or column_water or relax
! build: gfortran -O3 -march=native -fopenmp -fno-inline
! twin-size: 140

program cloud_columns
  implicit none
  integer, parameter :: columns = 256, levels = 1024
  real :: water(levels, columns)
  real(8) :: total
  integer :: pass

  water = 1
  total = 0
  do pass = 1, size_argument(130)
    call condense(2.0 + mod(pass, 7))
    total = total + water(3, 3)
  end do
  print '(es16.7)', total

contains

  subroutine column_water(column, steps, vapour)
    real, intent(inout) :: column(levels)
    integer, intent(in) :: steps
    real, intent(in) :: vapour
    integer :: step

    do step = 1, steps
      call relax(column, vapour) ! guilty
    end do
  end subroutine

  subroutine relax(column, vapour)
    real, intent(inout) :: column(levels)
    real, intent(in) :: vapour

    column = column + 0.001 * (vapour - column) ! guilty
  end subroutine

  subroutine condense(vapour)
    real, intent(in) :: vapour
    integer :: i

#ifdef FIXED
    !$omp parallel do schedule(dynamic, 4) num_threads(2)
#else
    !$omp parallel do schedule(static) num_threads(2)
#endif
    do i = 1, columns ! guilty
      call column_water(water(:, i), merge(600, 10, i <= columns / 2), vapour)
    end do
  end subroutine

  include '../workload.inc'
end program
