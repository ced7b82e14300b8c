! Relaxes the salinity of an ocean grid, with the loops nested as in C.
! The fix makes the first index the innermost.
!
! fault: strided-access in relax
! build: gfortran -O2 -fno-inline
! twin-size: 3400

program ocean_salinity
  implicit none
  integer, parameter :: nx = 180, ny = 130, nz = 44
  real, save :: salt(nx, ny, nz), climate(nx, ny, nz)
  integer :: step, level

  salt = 35
  do level = 1, nz
    climate(:, :, level) = 33 + 0.125 * level
  end do
  do step = 1, size_argument(340)
    call relax(salt, climate)
  end do
  print '(f12.3)', sum(salt(7, 9, :))

contains

  subroutine relax(field, goal)
    real, intent(inout) :: field(nx, ny, nz)
    real, intent(in) :: goal(nx, ny, nz)
    integer :: i, j, k

#ifdef FIXED
    do k = 1, nz
      do j = 1, ny
        do i = 1, nx
#else
    do i = 1, nx
      do j = 1, ny
        do k = 1, nz
#endif
          field(i, j, k) = 0.75 * field(i, j, k) + 0.25 * goal(i, j, k) ! guilty
        end do
      end do
    end do
  end subroutine

  include '../workload.inc'
end program
