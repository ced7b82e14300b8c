! Lets a small membrane settle with sixteen threads for each CPU, which meet after every step. The
! fix uses one for each.
!
! fault: oversubscription in settle
! build: gfortran -O3 -march=native -fopenmp -fno-inline
! twin-size: 13000

program membrane_threads
  implicit none
  integer, parameter :: n = 192
  real(8) :: height(n, n), next(n, n)
  real(8) :: total
  integer :: pass

  height = 1
  height(1, :) = 9
  next = height
  total = 0
  do pass = 1, size_argument(900)
    call settle(height, next)
    call settle(next, height)
    total = total + height(4, 90)
  end do
  print '(es16.7)', total

contains

  subroutine settle(old, new)
    use omp_lib
    real(8), intent(in) :: old(n, n)
    real(8), intent(inout) :: new(n, n)
    integer :: j, team

    team = omp_get_num_procs()
#ifndef FIXED
    team = 16 * team ! guilty
#endif
    !$omp parallel do num_threads(team)
    do j = 2, n - 1 ! guilty
      new(2:n - 1, j) = (old(:n - 2, j) + old(3:, j) &
      + old(2:n - 1, j - 1) + old(2:n - 1, j + 1)) / 4
    end do
  end subroutine

  include '../workload.inc'
end program
