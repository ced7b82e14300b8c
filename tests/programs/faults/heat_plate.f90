! Relaxes the temperature of a plate. The fix makes the first index the inner loop.
!
! fault: strided-access in relax
! build: gfortran -O2 -fno-inline
! twin-size: 640

program heat_plate
  implicit none
  integer, parameter :: n = 1202
  real, save :: old(n, n), new(n, n)
  integer :: step, i

  do i = 1, n
    old(:, i) = 20 + mod(i, 7)
  end do
  old(1, :) = 100
  new = old
  do step = 1, size_argument(520)
    call relax(old, new)
    call relax(new, old)
  end do
  print '(f12.4)', sum(old(2:9, n / 2))

contains

  subroutine relax(from, to)
    real, intent(in) :: from(n, n)
    real, intent(inout) :: to(n, n)
    integer :: i, j

#ifdef FIXED
    do j = 2, n - 1
      do i = 2, n - 1
#else
    do i = 2, n - 1
      do j = 2, n - 1
#endif
        to(i, j) = 0.25 * (from(i-1, j) + from(i+1, j) + from(i, j-1) + from(i, j+1)) ! guilty
      end do
    end do
  end subroutine

  include '../workload.inc'
end program
