! Steps a vibrating string, built without optimisation. The fix is -O3.
!
! fault: unoptimized-build in leapfrog
! build: gfortran -O0
! twin-flags: -O3 -fno-inline
! twin-size: 660000

program string_wave
  implicit none
  integer, parameter :: points = 2000
  real, save :: height(points), speed(points)
  integer :: step

  call pluck(points / 3)
  do step = 1, size_argument(100000)
    call leapfrog(0.25)
  end do
  print '(f12.3)', height(points / 2)

contains

  subroutine pluck(place)
    integer, intent(in) :: place
    integer :: i

    do i = 1, points
      height(i) = min(real(i - 1) / place, real(points - i) / (points - place))
      speed(i) = 0
    end do
  end subroutine

  subroutine leapfrog(tension)
    real, intent(in) :: tension
    integer :: i

    do i = 2, points - 1
      speed(i) = speed(i) + tension * (height(i-1) - 2 * height(i) + height(i+1)) ! guilty
    end do
    do i = 2, points - 1
      height(i) = height(i) + speed(i) ! guilty
    end do
  end subroutine

  include '../workload.inc'
end program
