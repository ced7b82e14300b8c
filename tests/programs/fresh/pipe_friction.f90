! Works out the loss in a network of pipes with a real exponent of 1.5. The fix multiplies by a
! square root.
!
! fault: math-library in head_loss
! build: gfortran -O2 -fno-inline -ffp-contract=off
! twin-size: 140000

program pipe_friction
  implicit none
  integer, parameter :: pipes = 2000
  real(8) :: flow(pipes), loss(pipes)
  integer :: i
  real(8) :: total
  integer :: pass

  flow = [(1 + mod(i * 37, 211) / 8d0, i = 1, pipes)]
  total = 0
  do pass = 1, size_argument(24000)
    call head_loss(flow, 1d0 + mod(pass, 5), loss)
    total = total + loss(1 + mod(pass, pipes))
  end do
  print '(es16.7)', total

contains

  subroutine head_loss(rate, roughness, lost)
    real(8), intent(in) :: rate(pipes), roughness
    real(8), intent(out) :: lost(pipes)

#ifdef FIXED
    lost = roughness * rate * sqrt(rate)
#else
    lost = roughness * rate**1.5d0 ! guilty
#endif
  end subroutine

  include '../workload.inc'
end program
