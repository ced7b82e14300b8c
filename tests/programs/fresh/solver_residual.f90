! Smooths a field and sums its residual in one chain of additions. The fix keeps sixteen partial
! sums.
!
! fault: dependency-chain in residual
! build: gfortran -O3 -march=native -fno-inline
! twin-size: 240000
! least-gain: 1.15

program solver_residual
  implicit none
  integer, parameter :: probes = 512, nodes = 5104
  real(8) :: error(probes)
  real :: field(nodes), next(nodes)
  integer :: i
  real(8) :: total
  integer :: pass

  error = [(mod(i * 13, 41) - 20, i = 1, probes)]
  field = 1
  field(1) = 5
  next = field
  total = 0
  do pass = 1, size_argument(300000)
    call smooth(field, next)
    call smooth(next, field)
    error(1 + mod(pass, probes)) = mod(pass, 9)
    total = total + residual(error) + field(4)
  end do
  print '(es16.7)', total

contains

  real(8) function residual(gap)
    real(8), intent(in) :: gap(probes)
#ifdef FIXED
    real(8) :: part(16)
    integer :: first

    part = 0
    do first = 1, probes, 16
      part = part + abs(gap(first:first + 15))
    end do
    residual = sum(part)
#else

    residual = sum(abs(gap)) ! guilty
#endif
  end function

  subroutine smooth(old, new)
    real, intent(in) :: old(nodes)
    real, intent(inout) :: new(nodes)

    new(2:nodes - 1) = 0.125 * (old(:nodes - 2) + old(3:)) + 0.75 * old(2:nodes - 1)
  end subroutine

  include '../workload.inc'
end program
