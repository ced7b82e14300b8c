! Works out the Lennard-Jones energy of pairs of atoms with real exponents, so each power is a call
! of pow. The fix makes the exponents whole numbers.
!
! fault: math-library in add_energy
! build: gfortran -O3 -march=native -fno-inline
! twin-size: 750000

program argon_energy
  implicit none
  integer, parameter :: pairs = 1024
  real(8), save :: closeness(pairs), energy(pairs)
  integer :: step, i

  closeness = [(0.4d0 + mod(i * 37, 601) * 1d-3, i = 1, pairs)]
  energy = 0
  do step = 1, size_argument(25000)
    call add_energy(1 + mod(step, 1000) * 1d-5)
  end do
  print '(es14.6)', sum(energy)

contains

  subroutine add_energy(pressure)
    real(8), intent(in) :: pressure
    real(8) :: ratio
    integer :: pair

    do pair = 1, pairs
      ratio = closeness(pair) * pressure
#ifdef FIXED
      energy(pair) = energy(pair) + 4 * (ratio**12 - ratio**6)
#else
      energy(pair) = energy(pair) + 4 * (ratio**12.0d0 - ratio**6.0d0) ! guilty
#endif
    end do
  end subroutine

  include '../workload.inc'
end program
