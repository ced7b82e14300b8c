! Warms a field by the day's sunlight, with one cosine for each day. The fix, a table, gains
! nothing.
!
! fault: math-library in shine
! build: gfortran -O3 -march=native -fno-inline
! twin-size: 130000

program daily_sunlight
  implicit none
  integer, parameter :: plots = 24000
  real :: soil(plots), sun(0:364)
  integer :: i
  real(8) :: total
  integer :: pass

  soil = 1
  do i = 0, 364
    sun(i) = real(2 - cos(i * 0.0172d0))
  end do
  total = 0
  do pass = 1, size_argument(210000)
    call shine(soil, mod(pass, 365))
    total = total + soil(10)
  end do
  print '(es16.7)', total

contains

  subroutine shine(ground, day)
    real, intent(inout) :: ground(plots)
    integer, intent(in) :: day
    real :: light

#ifdef FIXED
    light = sun(day)
#else
    light = real(2 - cos(day * 0.0172d0)) ! guilty
#endif
    ground = ground + 0.01 * (light - ground * (0.5 + 0.001 * ground * ground))
  end subroutine

  include '../workload.inc'
end program
