! Adds a day's snow to a three-dimensional grid, with the last index innermost. The fix reverses
! the loops.
!
! fault: strided-access in add_snowfall
! build: gfortran -O2 -fno-inline
! twin-size: 150

program snow_depth
  implicit none
  integer, parameter :: n = 140
  real(8), allocatable :: depth(:, :, :), fall(:, :, :)
  real(8) :: total
  integer :: pass

  allocate (depth(n, n, n), source=1d0)
  allocate (fall(n, n, n), source=0.25d0)
  total = 0
  do pass = 1, size_argument(36)
    fall(5, 6, 7) = pass
    call add_snowfall(depth, fall)
    total = total + depth(5, 6, 7)
  end do
  print '(es16.7)', total

contains

  subroutine add_snowfall(depth, fall)
    real(8), intent(inout) :: depth(n, n, n)
    real(8), intent(in) :: fall(n, n, n)
    integer :: i, j, k

#ifdef FIXED
    do k = 1, n
      do j = 1, n
        do i = 1, n
#else
          do i = 1, n
            do j = 1, n
              do k = 1, n
#endif
                depth(i, j, k) = 0.5d0 * depth(i, j, k) + fall(i, j, k) ! guilty
              end do
            end do
          end do
        end subroutine

        include '../workload.inc'
      end program
