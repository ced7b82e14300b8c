! Conducts heat along a rod, in a build meant for debugging. The fix is the compiler's flags.
!
! fault: unoptimized-build in conduct
! build: gfortran -O0 -fcheck=bounds
! twin-size: 740000
! twin-flags: -O3 -march=native -fcheck=no-bounds -fno-inline

program debug_conduction
  implicit none
  integer, parameter :: n = 1500
  real(8) :: rod(n), next(n)
  real(8) :: total
  integer :: pass

  rod = 20
  rod(1) = 300
  next = rod
  total = 0
  do pass = 1, size_argument(51000)
    call conduct(rod, next)
    call conduct(next, rod)
    total = total + rod(9)
  end do
  print '(es16.7)', total

contains

  subroutine conduct(old, new)
    real(8), intent(in) :: old(n)
    real(8), intent(inout) :: new(n)
    integer :: i

    do i = 2, n - 1
      new(i) = 0.25d0 * (old(i - 1) + old(i + 1)) + 0.5d0 * old(i) ! guilty
    end do
  end subroutine

  include '../workload.inc'
end program
