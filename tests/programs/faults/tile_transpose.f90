! Transposes a small tile of a matrix whose leading dimension is a power of two.
! The fix makes the leading dimension a little larger.
!
! fault: cache-set-conflict in transpose_tile
! build: gfortran -O2 -fno-inline
! twin-size: 580000

program tile_transpose
  implicit none
#ifdef FIXED
  integer, parameter :: lead = 1032
#else
  integer, parameter :: lead = 1024
#endif
  integer, parameter :: tile = 47
  real(8), save :: matrix(lead, tile), packed(tile, tile)
  real(8) :: total
  integer :: pass, i, j

  do j = 1, tile
    matrix(:, j) = [(mod(i * j, 101), i = 1, lead)]
  end do
  total = 0
  do pass = 1, size_argument(16000)
    call transpose_tile(real(mod(pass, 5), 8))
    total = total + packed(1 + mod(pass, tile), 7)
  end do
  print '(f16.1)', total

contains

  subroutine transpose_tile(scale)
    real(8), intent(in) :: scale
    integer :: row, column

    do row = 1, tile
      do column = 1, tile
        matrix(row, column) = scale - matrix(row, column) ! guilty
        packed(column, row) = matrix(row, column)
      end do
    end do
  end subroutine

  include '../workload.inc'
end program
