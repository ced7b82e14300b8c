! Scales a 40 by 40 matrix along its rows, all inside the first cache. The fix, swapped loops,
! gains nothing.
!
! fault: strided-access in scale_element
! build: gfortran -O2 -fno-inline -fno-tree-vectorize
! twin-size: 350000

program small_stiffness
  implicit none
  integer, parameter :: n = 40
  integer :: stiffness(n, n)
  real(8) :: total
  integer :: pass

  stiffness = 3
  total = 0
  do pass = 1, size_argument(560000)
    call scale_element(stiffness, mod(pass, 100))
    total = total + stiffness(2, 3)
  end do
  print '(es16.7)', total

contains

  subroutine scale_element(matrix, load)
    integer, intent(inout) :: matrix(n, n)
    integer, intent(in) :: load
    integer :: i, j

#ifdef FIXED
    do j = 1, n
      do i = 1, n
#else
        do i = 1, n
          do j = 1, n
#endif
            matrix(i, j) = iand(ieor(matrix(i, j) * 5 + load, ishft(matrix(i, j), -3)), 65535) ! guilty
          end do
        end do
      end subroutine

      include '../workload.inc'
    end program
