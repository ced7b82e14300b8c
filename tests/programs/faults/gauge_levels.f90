! Scales a river gauge's readings to their range, which it finds anew for each reading.
! The fix finds it once.
!
! fault: repeated-work in normalize
! build: gfortran -O3 -march=native -fno-inline
! twin-size: 400000

program gauge_levels
  implicit none
  integer, parameter :: readings = 2000
  integer, allocatable :: level(:)
  real(8), allocatable :: scaled(:)
  real(8) :: total
  integer :: day, i

  level = [(200 + mod(i * 7919, 1013), i = 1, readings)]
  allocate (scaled(readings))
  total = 0
  do day = 1, size_argument(600)
    level(1 + mod(day, readings)) = 200 + mod(day, 1100)
    call normalize(level, scaled)
    total = total + scaled(1 + mod(day * 7, readings))
  end do
  print '(f16.4)', total

contains

  subroutine normalize(raw, unit)
    integer, intent(in), contiguous :: raw(:)
    real(8), intent(out), contiguous :: unit(:)
#ifdef FIXED
    integer :: lowest
    real(8) :: factor

    lowest = minval(raw)
    factor = 1d0 / (maxval(raw) - lowest)
    unit = (raw - lowest) * factor
#else
    integer :: n

    do n = 1, size(raw)
      unit(n) = dble(raw(n) - minval(raw)) / (maxval(raw) - minval(raw)) ! guilty
    end do
#endif
  end subroutine

  include '../workload.inc'
end program
