! Weighs the columns of a matrix, with one division for each. The fix, stored inverses, gains
! nothing.
!
! fault: division in weigh_columns
! build: gfortran -O3 -march=native -fno-inline
! twin-size: 55000

program row_weights
  implicit none
  integer, parameter :: n = 24000, m = 3
  real :: table(n, m), weight(m), inverse(m)
  integer :: i
  real(8) :: total
  integer :: pass

  table = 1
  weight = [(1.5 + i, i = 1, m)]
  inverse = 1 / weight
  total = 0
  do pass = 1, size_argument(85000)
    call weigh_columns(table, 1.0 + mod(pass, 9))
    total = total + table(5, 2)
  end do
  print '(es16.7)', total

contains

  subroutine weigh_columns(values, feed)
    real, intent(inout) :: values(n, m)
    real, intent(in) :: feed
    real :: factor
    integer :: j

    do j = 1, m
#ifdef FIXED
      factor = inverse(j)
#else
      factor = 1 / weight(j) ! guilty
#endif
      values(:, j) = min(values(:, j) * (factor + 0.001 * values(:, j)) + feed, 90.0)
    end do
  end subroutine

  include '../workload.inc'
end program
