! Diffuses a field that fits the cache, in memory order, with vector instructions.
!
! fault: none
! build: gfortran -O3 -march=native -fno-inline

program column_stencil
  implicit none
  integer, parameter :: rows = 258, columns = 20
  real, save :: now(rows, columns), next(rows, columns)
  integer :: step

  now = 10
  now(:, 1) = 80
  next = now
  do step = 1, size_argument(440000)
    call diffuse(now, next)
    call diffuse(next, now)
  end do
  print '(f12.3)', now(rows / 2, columns / 2)

contains

  subroutine diffuse(from, to)
    real, intent(in) :: from(rows, columns)
    real, intent(inout) :: to(rows, columns)
    integer :: i, j

    do j = 2, columns - 1
      do i = 2, rows - 1
        to(i, j) = 0.6 * from(i, j) &
          + 0.1 * (from(i-1, j) + from(i+1, j) + from(i, j-1) + from(i, j+1))
      end do
    end do
  end subroutine

  include '../workload.inc'
end program
