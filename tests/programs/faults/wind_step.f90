! Each time step allocates its work arrays, which the C library returns to the kernel.
! The fix keeps them between steps.
!
! fault: page-faults in advance
! build: gfortran -O3 -march=native -fno-inline
! twin-size: 40000

program wind_step
  implicit none
  integer, parameter :: n = 40000
  real, save :: wind(n)
  integer :: step, i

  wind = [(5 + mod(i, 17), i = 1, n)]
  do step = 1, size_argument(3500)
    call advance(wind)
  end do
  print '(f12.3)', sum(wind(n / 2:n / 2 + 9))

contains

  subroutine advance(speed)
    real, intent(inout) :: speed(n)
#ifdef FIXED
    real, allocatable, save :: flux(:), drag(:), shear(:)
#else
    real, allocatable :: flux(:), drag(:), shear(:)
#endif
    integer :: i

    if (.not. allocated(flux)) allocate (flux(n), drag(n), shear(n))
    do i = 2, n - 1
      flux(i) = 0.5 * speed(i) * (speed(i+1) - speed(i-1))
      drag(i) = 0.001 * (speed(i) - 12) * abs(speed(i) - 12) ! guilty
      shear(i) = speed(i+1) - 2 * speed(i) + speed(i-1)
    end do
    do i = 2, n - 1
      speed(i) = speed(i) + 0.01 * (shear(i) - 0.1 * flux(i) - drag(i))
    end do
  end subroutine

  include '../workload.inc'
end program
