== sweeps-with-too-many-threads
flags: -fopenmp
threads: 2
env: OMP_NUM_THREADS=<<<16:::2>>>
N: 5000..20000
also: spin-wait, scalar-loop, context-switches
--
real(dp) :: u(${N}),v(${N})
contains
subroutine setup
  call random_number(u)
end subroutine
integer(i8) function step()
  integer :: i, t
  do t=1,10
    !$omp parallel do
    do i=2,${N}-1
      v(i) = 0.5d0*(u(i-1)+u(i+1))+t
    end do
  end do
  step = bits(v(seven))
end function
