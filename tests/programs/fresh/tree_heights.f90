! Finds the tallest tree among wide records, and lets the soil's water seep. The fix keeps the
! records' history apart.
!
! fault: sparse-line-use in tallest
! build: gfortran -O3 -march=native -fno-inline
! twin-size: 27
! least-gain: 1.15

program tree_heights
  implicit none
  integer, parameter :: trees = 1000000, plots = 2000, steps = 30000
  type :: tree
    integer :: height
#ifndef FIXED
    integer :: history(15)
#endif
  end type
  type(tree), allocatable :: forest(:)
  real :: water(plots), next(plots)
  integer :: i
  real(8) :: total
  integer :: pass

  allocate (forest(trees))
  do i = 1, trees
    forest(i)%height = mod(i * 71, 3001)
  end do
  water = 1
  water(1) = 3
  next = water
  total = 0
  do pass = 1, size_argument(33)
    do i = 1, steps
      call seep(water, next)
      call seep(next, water)
    end do
    forest(1 + mod(pass, trees))%height = 3000 + pass
    total = total + tallest(forest) + water(7)
  end do
  print '(es16.7)', total

contains

  integer function tallest(stand)
    type(tree), intent(in) :: stand(trees)

    tallest = maxval(stand%height) ! guilty
  end function

  subroutine seep(old, new)
    real, intent(in) :: old(plots)
    real, intent(inout) :: new(plots)

    new(2:plots - 1) = 0.25 * old(:plots - 2) + 0.25 * old(3:) + 0.5 * old(2:plots - 1)
  end subroutine

  include '../workload.inc'
end program
