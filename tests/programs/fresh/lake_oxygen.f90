! Aerates a lake with the loops in the wrong order, and calls exp for each cell though only the
! depth matters. The fixes swap the loops and tabulate the light.
!
! fault: strided-access in aerate
! fault: math-library in warm
! build: gfortran -O2 -fno-inline
! twin-size: 1600
! least-gain: 1.15

program lake_oxygen
  implicit none
  integer, parameter :: n = 900
  real(8), allocatable :: oxygen(:, :), warmth(:, :)
  real(8) :: light(n)
  integer :: depth
  real(8) :: total
  integer :: pass

  allocate (oxygen(n, n), source=8d0)
  allocate (warmth(n, 300), source=4d0)
  do depth = 1, n
    light(depth) = exp(-0.01d0 * depth)
  end do
  total = 0
  do pass = 1, size_argument(250)
    call aerate(oxygen, dble(mod(pass, 5)))
    call warm(warmth)
    total = total + oxygen(3, 4) + warmth(50, 6)
  end do
  print '(es16.7)', total

contains

  subroutine aerate(grid, gain)
    real(8), intent(inout) :: grid(n, n)
    real(8), intent(in) :: gain
    integer :: i, j

#ifdef FIXED
    do j = 1, n
      do i = 1, n
#else
        do i = 1, n
          do j = 1, n
#endif
            grid(i, j) = 0.5d0 * grid(i, j) + gain ! guilty
          end do
        end do
      end subroutine

      subroutine warm(grid)
        real(8), intent(inout) :: grid(n, 300)
        integer :: i, j

        do j = 1, 300
          do i = 1, n
#ifdef FIXED
            grid(i, j) = grid(i, j) + light(i)
#else
            grid(i, j) = grid(i, j) + exp(-0.01d0 * i) ! guilty
#endif
          end do
        end do
      end subroutine

      include '../workload.inc'
    end program
