! Smooths a pond's surface with 32 OpenMP threads for each processor, as set for a larger machine.
! The fix runs one for each.
!
! fault: oversubscription in smooth
! build: gfortran -O3 -march=native -fopenmp -fno-inline
! twin-size: 2500

program pond_ripples
  use omp_lib
  implicit none
  integer, parameter :: rows = 256, columns = 256
  real(4), save :: surface(rows, columns), next(rows, columns)
  integer :: step, i

#ifdef FIXED
  call omp_set_num_threads(omp_get_num_procs())
#else
  call omp_set_num_threads(32 * omp_get_num_procs()) ! guilty
#endif
  surface = reshape([(1.0 + mod(i * 13, 97), i = 1, rows * columns)], shape(surface))
  next = surface
  do step = 1, size_argument(450)
    call smooth(surface, next)
    call smooth(next, surface)
  end do
  print '(f16.1)', sum(dble(surface))

contains

  subroutine smooth(old, new)
    real(4), intent(in) :: old(rows, columns)
    real(4), intent(inout) :: new(rows, columns)
    real(4) :: mean
    integer :: row, column, term

    !$omp parallel do private(mean) ! guilty
    do column = 2, columns - 1
      do row = 2, rows - 1
        mean = (old(row - 1, column) + old(row + 1, column) + old(row, column - 1) &
                + old(row, column + 1)) / 4
        do term = 1, 12
          mean = mean + 1e-5 * mean * (50 - mean)
        end do
        new(row, column) = mean
      end do
    end do ! guilty
  end subroutine

  include '../workload.inc'
end program
