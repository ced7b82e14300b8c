! Follows isotopes until their amounts are denormal numbers. The fix flushes those to zero.
!
! fault: denormals in decay
! build: gfortran -O3 -march=native -fno-inline
! twin-size: 2600000

program decay_chain
  use, intrinsic :: ieee_arithmetic
  implicit none
  integer, parameter :: cells = 1024
  real(8), save :: parent(cells), daughter(cells), released(cells), survival(cells)
  integer :: step, i

#ifdef FIXED
  if (ieee_support_underflow_control(1d0)) call ieee_set_underflow_mode(gradual=.false.)
#endif
  parent = [(1d3 + i, i = 1, cells)]
  survival = [(0.6d0 + i * 1d-4, i = 1, cells)]
  daughter = 0
  released = 0
  do step = 1, size_argument(2700000)
    call decay()
  end do
  print '(f16.2)', sum(released)

contains

  subroutine decay()
    integer :: cell

    do cell = 1, cells
      released(cell) = released(cell) + daughter(cell) * 0.25d0
      daughter(cell) = daughter(cell) * 0.75d0 + parent(cell) * (1 - survival(cell)) ! guilty
      parent(cell) = parent(cell) * survival(cell)
    end do
  end subroutine

  include '../workload.inc'
end program
