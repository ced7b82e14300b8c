! Sums the energy of a polymer's bonds, allocating a three-element vector for each bond.
! The fix declares the vector with its size.
!
! fault: malloc-churn in chain_energy
! build: gfortran -O2 -fno-inline
! twin-size: 300000

program bond_energy
  implicit none
  integer, parameter :: atoms = 1000
  real(8), save :: position(3, atoms)
  real(8) :: total = 0
  integer :: step, i

  position = reshape([(mod(i * 7, 23), i = 1, 3 * atoms)], [3, atoms])
  do step = 1, size_argument(97000)
    position(1, mod(step, atoms) + 1) = mod(step, 19)
    total = total + chain_energy(position, size(position, 1))
  end do
  print '(f20.1)', total

contains

  real(8) function chain_energy(at, axes)
    integer, intent(in) :: axes
    real(8), intent(in) :: at(axes, atoms)
#ifdef FIXED
    real(8) :: bond(3)
#else
    real(8), allocatable :: bond(:)
#endif
    integer :: i

    chain_energy = 0
    do i = 2, atoms
#ifndef FIXED
      allocate (bond(axes)) ! guilty
#endif
      bond(:) = at(:, i) - at(:, i - 1)
      chain_energy = chain_energy + (sum(bond**2) - 4)**2
#ifndef FIXED
      deallocate (bond) ! guilty
#endif
    end do
  end function

  include '../workload.inc'
end program
